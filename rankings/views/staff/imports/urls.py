from django.urls import path

from rankings.views.staff.imports import downloads, start, steps

urlpatterns = [
    path("imports/", start.imports, name="staff-imports"),
    path("imports/category/", start.add_category, name="staff-import-category"),
    path("imports/<int:pk>/", steps.show, name="staff-import"),
    path("imports/<int:pk>/columns/", steps.columns, name="staff-import-columns"),
    path("imports/<int:pk>/sheet/", steps.sheet, name="staff-import-sheet"),
    path("imports/<int:pk>/load/", steps.load, name="staff-import-load"),
    path("imports/<int:pk>/undo/", steps.undo, name="staff-import-undo"),
    path("imports/<int:pk>/discard/", steps.discard, name="staff-import-discard"),
    path("imports/<int:pk>/bad-rows.csv", downloads.bad_rows, name="staff-import-bad-rows"),
    path("exports/<slug:slug>/entities.csv", downloads.entities, name="staff-export-entities"),
    path("exports/<slug:slug>/reviews.csv", downloads.reviews, name="staff-export-reviews"),
    path("exports/<slug:slug>/facts.csv", downloads.facts, name="staff-export-facts"),
    path("exports/<slug:slug>/ranking.csv", downloads.ranking, name="staff-export-ranking"),
]
