import secrets
from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import models, transaction
from django.db.models.functions import Lower


class User(AbstractUser):
    owner = models.OneToOneField(
        "Owner",
        on_delete=models.PROTECT,
        editable=False,
        related_name="person",
        help_text="This person, as the owner of their own bots.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_is_unique_in_any_case",
                violation_error_message="That name is taken.",
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Here rather than in a service, since Django's own commands and admin make users too.
        with transaction.atomic():
            if self._state.adding and self.owner_id is None:
                self.owner = Owner.objects.create(kind=Owner.Kind.PERSON, name=self.username)
                super().save(*args, **kwargs)
                self.owner.members.add(self)
            else:
                super().save(*args, **kwargs)
                Owner.objects.filter(pk=self.owner_id).update(name=self.username)

    def lock(self) -> None:
        """Until the transaction ends, so that two requests cannot both take the last of a quota."""
        User.objects.select_for_update(no_key=True).get(pk=self.pk)


Reader = User | AnonymousUser


class Owner(models.Model):
    """Whoever a bot belongs to. It outlives its members' accounts, as its results do."""

    class Kind(models.TextChoices):
        PERSON = "person"
        TEAM = "team"
        HOUSE = "house"

    kind = models.CharField(max_length=8, choices=Kind)
    name = models.CharField(max_length=150)
    members = models.ManyToManyField(User, related_name="owners", blank=True)
    is_being_erased = models.BooleanField(
        default=False, help_text="Its account has gone, but a test still needs one of its uploads."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["kind"], condition=models.Q(kind="house"), name="one_house"
            ),
            models.UniqueConstraint(
                Lower("name"), condition=models.Q(kind="team"), name="team_names_differ"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_house(self) -> bool:
        return self.kind == self.Kind.HOUSE


class Identity(models.Model):
    """Who a user is to a provider of single sign-on."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="identities")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    email = models.EmailField(blank=True, db_index=True, help_text="As it last verified it.")

    class Meta:
        verbose_name_plural = "identities"
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_user_an_identity"),
            models.UniqueConstraint(fields=["issuer", "user"], name="one_identity_a_user"),
        ]

    def __str__(self) -> str:
        return self.email or self.subject


class ApiToken(models.Model):
    """Only the hash is kept, so a token is shown once and a leaked database holds none."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.name


def new_code() -> str:
    # With no letters that look alike, since it is often copied from a whiteboard.
    return "".join(secrets.choice("ABCDEFGHJKMNPQRSTUVWXYZ23456789") for _ in range(10))


def clean_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


class Invitation(models.Model):
    """A code that lets people sign up where registration is by invitation."""

    code = models.CharField(max_length=10, unique=True, default=new_code, editable=False)
    note = models.CharField("who it is for", max_length=80)
    uses_left = models.PositiveSmallIntegerField("how many may use it", default=30)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.note
