from django.urls import include, path

from tables import views

urlpatterns = [
    path("api/", include("tables.api.root")),
    path("shuffle", views.shuffle),
    path("healthz", views.health),
    path("metrics", views.metrics, name="metrics"),
]
