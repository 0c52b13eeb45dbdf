from django.urls import path

from rankings.views.staff.moderation import pages

urlpatterns = [
    path("", pages.queue, name="staff-moderation"),
    path("bursts/<int:pk>/", pages.burst, name="staff-burst"),
    path("campaigns/<int:pk>/", pages.campaign, name="staff-campaign"),
    path("hidden/", pages.hidden, name="staff-hidden"),
    path("hidden/replies/", pages.replies_hidden, name="staff-hidden-replies"),
    path("suspended/", pages.suspended, name="staff-suspended"),
    path("superusers/", pages.referred, name="staff-referred"),
]
