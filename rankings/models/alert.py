from django.db import models


class Alert(models.Model):
    """That staff were mailed about a problem, so that many processes send one mail."""

    problem = models.CharField(max_length=100, unique=True)
    mailed_at = models.DateTimeField()
