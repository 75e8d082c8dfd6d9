from django.urls import include, path, re_path

from tables import views

urlpatterns = [
    path("api/", include("tables.api.root")),
    path("shuffle", views.shuffle),
    path("healthz", views.health),
    re_path("^ws/", views.socket_over_http),
    path("metrics", views.metrics, name="metrics"),
]
