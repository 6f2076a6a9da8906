from django.db import models

from snowpit.accounts.models import Owner, User


class Competition(models.Model):
    title = models.CharField(max_length=80)
    slug = models.SlugField(unique=True)
    description = models.TextField(blank=True, max_length=4000)
    code = models.CharField(
        max_length=10, blank=True, editable=False, help_text="Empty while nobody may join by code."
    )
    reviews_off = models.BooleanField(
        "turn reviews off",
        default=False,
        db_default=False,
        help_text="On all its ladders, nobody can ask for a review of a game, or see one.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=~models.Q(code=""), name="joining_codes_differ"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def lock(self) -> None:
        """Until the transaction ends. Whatever changes its members takes this before any other."""
        self.refresh_from_db(from_queryset=Competition.objects.select_for_update(no_key=True))


class Membership(models.Model):
    """What a roster said of the person is kept here, where only the organisers see it."""

    class Role(models.TextChoices):
        MEMBER = "member"
        ORGANISER = "organiser"

    competition = models.ForeignKey(Competition, on_delete=models.CASCADE, related_name="members")
    user = models.ForeignKey(User, on_delete=models.CASCADE, null=True, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    name = models.CharField(max_length=150, blank=True)
    student_id = models.CharField(max_length=60, blank=True)
    email = models.EmailField(blank=True)
    login = models.CharField(
        max_length=150, blank=True, default="", db_default="", help_text="On the course's site."
    )
    canvas_id = models.CharField(max_length=60, blank=True, default="", db_default="")
    section = models.CharField(max_length=255, blank=True, default="", db_default="")
    joined_at = models.DateTimeField(auto_now_add=True)

    # A student's row, and so their marks, outlive their account.
    former_owner = models.ForeignKey(Owner, on_delete=models.PROTECT, null=True, related_name="+")
    former_username = models.CharField(max_length=150, blank=True)
    account_deleted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["competition", "user"], name="one_membership")
        ]

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def username(self) -> str:
        return self.user.username if self.user else self.former_username

    @property
    def is_organiser(self) -> bool:
        return self.role == self.Role.ORGANISER


class Removal(models.Model):
    """Who a removed member was, so that a roster which lists them again finds their account."""

    competition = models.ForeignKey(Competition, on_delete=models.CASCADE, related_name="removals")
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=150, blank=True)
    student_id = models.CharField(max_length=60, blank=True)
    email = models.EmailField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["competition", "user"], name="one_removal")]

    def __str__(self) -> str:
        return self.name or self.user.username
