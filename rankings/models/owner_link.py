from django.db import models


class OwnerLink(models.Model):
    """The one link that can claim a new site. Its secret is never stored."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    digest = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_owner_link")]

    def __str__(self) -> str:
        return "The owner's link"
