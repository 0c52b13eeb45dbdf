from django.db import models

from rankings.models import Category, Entity


class Rank(models.Model):
    category = models.ForeignKey(Category, related_name="+", on_delete=models.CASCADE)
    entity = models.ForeignKey(Entity, related_name="+", on_delete=models.CASCADE)
    year = models.PositiveSmallIntegerField()
    rank = models.PositiveIntegerField()
    previous_rank = models.PositiveIntegerField(null=True)
    score = models.FloatField()
    mean = models.FloatField()
    reviews = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["category", "year", "rank"])]
        constraints = [models.UniqueConstraint(fields=["entity", "year"], name="one_rank_a_year")]

    def __str__(self):
        return f"{self.rank}. {self.entity}"


class ListRank(models.Model):
    entity = models.ForeignKey(Entity, related_name="+", on_delete=models.CASCADE)
    year = models.PositiveSmallIntegerField()
    rank = models.PositiveIntegerField()
    previous_rank = models.PositiveIntegerField(null=True)
    best_rank = models.PositiveIntegerField()
    worst_rank = models.PositiveIntegerField()
    score = models.FloatField()
    grade = models.CharField(max_length=2)
    values = models.JSONField()
    points = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["year", "rank"])]

    def __str__(self):
        return f"{self.rank}. {self.entity}"
