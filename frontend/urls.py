from django.urls import path

from frontend import catalogue, views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("t/<str:code>", views.table, name="table"),
    path("t/<str:code>/watch", views.table, {"watching": True}, name="watch"),
    path("t/<str:code>/rounds/<int:number>", views.replay, name="replay"),
    path("t/<str:code>/qr.svg", views.qr_code, name="qr-code"),
    path("catalogue.js", catalogue.ScriptCatalogue.as_view(), name="catalogue"),
]
