from django.core.validators import RegexValidator
from django.db import models

_MARKDOWN = "Written in Markdown. Leave it empty for the standard text."


class SiteProfile(models.Model):
    """What makes the site its owner's. There is at most one row; without it the defaults hold."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=60, default="Reviewsite")
    tagline = models.CharField(
        max_length=160,
        default="Honest reviews. Rankings you can check.",
        help_text="The headline of the home page.",
    )
    contact = models.EmailField(
        "contact address",
        blank=True,
        help_text="For appeals, privacy requests and questions. It is shown to the public.",
    )
    accent = models.CharField(
        "accent colour",
        max_length=7,
        default="#2451d6",
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Give a colour such as #0b6b47.")],
        help_text="For links and buttons. It is made darker or lighter where text needs that.",
    )
    # A PNG. It is kept here because web machines hold no state.
    logo = models.BinaryField(default=b"")
    about = models.TextField("about page", max_length=50_000, blank=True, help_text=_MARKDOWN)
    guidelines = models.TextField(
        "guidelines page", max_length=50_000, blank=True, help_text=_MARKDOWN
    )
    privacy = models.TextField("privacy page", max_length=50_000, blank=True, help_text=_MARKDOWN)
    # New with every save. It is in the logo's and the theme's address, so browsers may keep them.
    version = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        verbose_name_plural = "site profile"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site_profile")]

    def __str__(self) -> str:
        return self.name
