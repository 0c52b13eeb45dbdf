import re
import unicodedata
from functools import cached_property
from typing import Any, ClassVar

from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import Group, PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def validate_display_name(name: str) -> None:
    if re.search(r"\S@\S", unicodedata.normalize("NFKC", name)):
        raise ValidationError(_("Everyone can see this name, so it cannot be an email address."))
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("Use at least one letter or digit."))
    if any(
        unicodedata.category(character) == "Cc"
        or unicodedata.bidirectional(character) in _DIRECTION_OVERRIDES
        for character in name
    ):
        raise ValidationError(_("This name holds invisible control characters. Type it again."))


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=(username or "").lower())

    @transaction.atomic
    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        """An account that the site's owner vouches for. Sign-up does not come this way."""
        user = self.model(email=email.lower(), **fields)
        user.set_password(password)
        user.save(using=self._db)
        user.vouch_for_email()
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        fields.setdefault("display_name", "Site owner")
        return self.create_user(email, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    """A person who signs in by email address, and is shown by their display name."""

    email = models.EmailField(_("email address"), unique=True)
    display_name = models.CharField(
        _("display name"),
        max_length=60,
        validators=[validate_display_name],
        help_text=_("Shown with your reviews. It need not be your real name."),
    )
    is_staff = models.BooleanField("staff", default=False)
    is_active = models.BooleanField("active", default=True)  # False while it is suspended.
    date_joined = models.DateTimeField(default=timezone.now)
    # Kept here, so that the header of every page costs no query.
    has_unread_notices = models.BooleanField(default=False, editable=False)

    # Added by allauth, whose models the type checker does not see.
    authenticator_set: "models.Manager[Any]"
    emailaddress_set: "models.Manager[Any]"
    socialaccount_set: "models.Manager[Any]"

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = "account"
        permissions = [("suspend_user", "Can suspend and reinstate accounts")]

    def __str__(self) -> str:
        return self.display_name

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        # Here rather than in each view, so that no page or API call can forget it.
        return not self.lacks_required_second_factor and super().has_perm(perm, obj)

    @cached_property
    def lacks_required_second_factor(self) -> bool:
        return self.is_staff and settings.STAFF_NEED_SECOND_FACTOR and not self.has_second_factor()

    @property
    def may_use_password(self) -> bool:
        """Staff always may, so a provider that is down cannot lock them out."""
        return self.is_staff or not settings.OIDC_ONLY

    def has_second_factor(self) -> bool:
        return self.authenticator_set.filter(type="totp").exists()

    def has_verified_email(self) -> bool:
        return self.emailaddress_set.filter(email=self.email, verified=True).exists()

    def send_verification_link(self, request: HttpRequest) -> None:
        """Nothing is sent within the pause after the last mail to the address."""
        address = self.emailaddress_set.get_or_create(email=self.email)[0]
        if ratelimit.consume(request, action="confirm_email", key=address.email):
            address.send_confirmation(request)

    def vouch_for_email(self) -> None:
        """Count its address as verified, without a mail."""
        self.emailaddress_set.exclude(email=self.email).delete()
        self.emailaddress_set.update_or_create(
            email=self.email, defaults={"primary": True, "verified": True}
        )


class StaffRole(Group):
    """Django's group, under the word that the site uses for it."""

    class Meta:
        proxy = True
        verbose_name = "role"
        default_permissions = ()


class Role(models.Model):
    """A group that the site made, and the permissions that it has ever given that group."""

    name = models.CharField(max_length=150, primary_key=True)  # The group's may have changed.
    group = models.OneToOneField(
        "auth.Group", null=True, related_name="+", on_delete=models.SET_NULL
    )
    given = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
