"""The caller's own account. Its rules are those of the pages' forms."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.accounts.forms import ConfirmedForm, EmailForm, PasswordForm
from snowpit.accounts.models import ApiToken, User
from snowpit.accounts.services import issue_token
from snowpit.api.base import ViewSet, check, read
from snowpit.bots.quotas import quotas
from snowpit.profile.deletion import delete_account


class QuotasSerializer(serializers.Serializer[Any]):
    stored_bytes = serializers.IntegerField(help_text="Of packed sources alone.")
    used_bytes = serializers.IntegerField(help_text="What counts towards `storage_mb`.")
    storage_mb = serializers.IntegerField()
    record_bytes = serializers.IntegerField(help_text="Of your bots' logs, notes and timings.")
    records_mb = serializers.FloatField(help_text="Past this, your oldest records are pruned.")
    upload_mb = serializers.IntegerField()
    unpacked_mb = serializers.IntegerField(help_text="The most that one upload may unpack to.")
    upload_files = serializers.IntegerField(help_text="The most files in one upload.")
    uploads_this_hour = serializers.IntegerField()
    uploads_per_hour = serializers.IntegerField()
    bots_in_play = serializers.IntegerField()
    bots_per_ladder = serializers.IntegerField()


class AccountSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="user.username")
    email = serializers.CharField(source="user.email")
    is_staff = serializers.BooleanField(source="user.is_staff")
    quotas = QuotasSerializer()


class ConfirmationSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(trim_whitespace=False, help_text="Your current one.")


class NewEmailSerializer(ConfirmationSerializer):
    email = serializers.EmailField(allow_blank=True)


class NewPasswordSerializer(ConfirmationSerializer):
    new_password = serializers.CharField(trim_whitespace=False)


class AccountViewSet(ViewSet[User]):
    permission_classes = [IsAuthenticated]
    pagination_class = None

    @extend_schema(responses=AccountSerializer)
    def retrieve(self, request: Request) -> Response:
        """Who you are, and how much of each limit you have used."""
        return Response(
            AccountSerializer({"user": self.user, "quotas": quotas(self.user.owner)}).data
        )

    @extend_schema(request=NewEmailSerializer, responses={204: None})
    def email(self, request: Request) -> Response:
        """Change your email address, or remove it."""
        check(form := EmailForm(request._request, read(NewEmailSerializer, request.data)))
        form.save()
        return Response(status=204)

    @extend_schema(request=NewPasswordSerializer, responses={204: None})
    def password(self, request: Request) -> Response:
        """Change your password. Browsers are signed out, and tokens go on working."""
        check(form := PasswordForm(request._request, read(NewPasswordSerializer, request.data)))
        form.save()
        return Response(status=204)

    @extend_schema(request=ConfirmationSerializer, responses={204: None})
    def deletion(self, request: Request) -> Response:
        """Delete your account for good.

        Your source is erased, with that of any team that has no other member. Your bots' results
        stay, and a competition's organisers keep your row and marks in their gradebook.
        """
        check(ConfirmedForm(request._request, read(ConfirmationSerializer, request.data)))
        delete_account(self.user)
        return Response(status=204)


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at", "used_at"]


class NewTokenSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="It is shown only this once.")


class TokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, ViewSet[ApiToken]):
    permission_classes = [IsAuthenticated]
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(user=self.reader.pk or 0)

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        key = issue_token(self.user, read(TokenSerializer, request.data)["name"])
        return Response({"key": key}, 201, headers={"Cache-Control": "no-store"})
