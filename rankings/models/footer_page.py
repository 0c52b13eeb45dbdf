from django.db import models
from django.urls import reverse


class FooterPage(models.Model):
    """A page of the site's own, such as a legal notice, that every footer links to."""

    title = models.CharField(max_length=60, help_text="Its heading and its link: Legal notice.")
    slug = models.SlugField(unique=True, help_text="In its address: legal-notice.")
    text = models.TextField(max_length=50_000, help_text="Written in Markdown.")
    position = models.PositiveSmallIntegerField(default=0, help_text="The lowest comes first.")

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("footer-page", args=[self.slug])
