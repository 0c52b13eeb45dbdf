from django.urls import path

from rankings.views.staff.moderation import claims, drives, pages

urlpatterns = [
    path("", pages.queue, name="staff-moderation"),
    path("bursts/<int:pk>/", pages.burst, name="staff-burst"),
    path("campaigns/<int:pk>/", pages.campaign, name="staff-campaign"),
    path("drives/", drives.drives, name="staff-drives"),
    path("drives/<id:pk>/", drives.decide, name="staff-drive"),
    path("hidden/", pages.hidden, name="staff-hidden"),
    path("hidden/replies/", pages.replies_hidden, name="staff-hidden-replies"),
    path("replies/", pages.replies_shown, name="staff-replies"),
    path("suspended/", pages.suspended, name="staff-suspended"),
    path("claims/<id:pk>/", claims.claim, name="staff-claim"),
    path("corrections/<id:pk>/", claims.correction, name="staff-correction"),
    path("representatives/", claims.representatives, name="staff-representatives"),
    path("edits/", claims.edits, name="staff-edits"),
    path("edits/<id:pk>/undo/", claims.undo_edit, name="staff-undo-edit"),
    path("superusers/", pages.referred, name="staff-referred"),
]
