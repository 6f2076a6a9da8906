from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from snowpit.accounts.models import User
from snowpit.accounts.services import user_with_token


class TokenAuthentication(authentication.TokenAuthentication):
    """`Authorization: Token KEY`, against our hashed tokens."""

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = user_with_token(key)
        if user is None:
            raise AuthenticationFailed("That API token is unknown or has been revoked.")
        return user, None
