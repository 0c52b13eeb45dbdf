"""Who is calling: the holder of a token, or a visitor signed in to this site's own pages."""

from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from rankings.models.token import ApiToken
from rankings.services.people.tokens import use_token
from reviewsite.accounts.models import User


class BearerAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = use_token(key)
        if token is None:
            raise AuthenticationFailed(
                "This token is wrong, expired or revoked, or its account is suspended."
            )
        return token.user, token
