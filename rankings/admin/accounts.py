"""Accounts and roles. Only a superuser changes them, since either is a way to more power."""

from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import password_validation
from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from rankings.admin.account_actions import AccountActions, SuperusersOnly
from rankings.admin.base import SiteAdmin
from rankings.services.people.credentials import set_password
from rankings.wording.phrases import counted
from reviewsite.accounts.models import StaffRole, User

# The stock pages would show second-factor secrets, and change addresses and roles without a log.
for _package in ("allauth.account", "allauth.mfa", "allauth.socialaccount", "django.contrib.auth"):
    import_module(f"{_package}.admin")
admin.site.unregister([EmailAddress, Authenticator, SocialAccount, SocialApp, SocialToken, Group])


class AccountForm(forms.ModelForm[User]):
    new_password = forms.CharField(
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
    )

    class Meta:
        labels = {"groups": "Roles", "is_superuser": "Superuser"}
        help_texts = {
            "email": "An address that you enter here counts as verified.",
            "groups": "A role makes them staff.",
            "is_superuser": "May do everything, and manage accounts.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.fields["new_password"].required = False
            self.fields["new_password"].help_text = "Leave it empty to keep their password."

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if EmailAddress.objects.filter(email=email, verified=True).exclude(user=self.instance.pk):
            raise forms.ValidationError("Another account has this address.")
        return email


@admin.register(User)
class AccountAdmin(AccountActions):
    introduction = "Everyone who can sign in. To make someone staff, give their account a role."
    form = AccountForm
    fields = ["email", "display_name", "new_password", "groups", "is_superuser"]
    list_display = ["email", "display_name", "number", "roles", "state"]
    list_filter = ["is_staff", "is_active"]
    ordering = ["-pk"]
    search_fields = ["email", "display_name", "=id"]
    search_help_text = "By email address, display name or number."

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "groups":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        return db_field.formfield(**kwargs | {"widget": forms.CheckboxSelectMultiple})

    def number(self, user: User) -> int:
        return user.pk

    def roles(self, user: User) -> str:
        return "Superuser" if user.is_superuser else ", ".join(map(str, user.groups.all()))

    def state(self, user: User) -> str:
        return "Active" if user.is_active else "Suspended"

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["is_superuser"] if obj == request.user else []  # So a superuser remains.

    def save_object(self, request: HttpRequest, obj: User, form: Any) -> None:
        if obj.pk:
            User.objects.select_for_update(no_key=True).get(pk=obj.pk)  # It may have been deleted.
            # Its other fields may have changed since it was read, as by a suspension.
            obj.save(update_fields={"email", "display_name", "is_superuser"} & {*form.changed_data})
        else:
            obj.save()
        if password := form.cleaned_data["new_password"]:
            set_password(user=obj, password=password)
        if "email" in form.changed_data:
            obj.vouch_for_email()
        if {"groups", "is_superuser"} & set(form.changed_data):
            roles = ["Superuser"] * obj.is_superuser + [*map(str, form.cleaned_data["groups"])]
            obj.is_staff = bool(roles)
            obj.save(update_fields=["is_staff"])
            self.log(request, "Set the roles of", obj, reason=", ".join(roles) or "None")


class RoleForm(forms.ModelForm[StaffRole]):
    class Meta:
        error_messages = {"name": {"unique": "Another role has this name."}}


@admin.register(StaffRole)
class RoleAdmin(SuperusersOnly, SiteAdmin[StaffRole]):
    introduction = "A role says what its holders may do. Give it to people on their account's page."
    form = RoleForm
    ordering = ["name"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list the rows that link each to its holders and its permissions."""
        roles = [f"{role}, held by {counted(role.user_set.count(), 'account')}" for role in objs]
        return roles, {"roles": len(roles)}, set(), []

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "permissions":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        # Offer only the permissions that the site checks.
        models = [model for model in apps.get_models() if self.admin_site.is_registered(model)]
        names = [model._meta.model_name for model in models if model._meta.app_label == "rankings"]
        offered = Q(content_type__model__in=[*names, "import"]) | Q(codename="suspend_user")
        field = db_field.formfield(
            queryset=Permission.objects.filter(offered), widget=forms.CheckboxSelectMultiple
        )
        field.label_from_instance = lambda permission: permission.name
        return field
