"""Someone using the admin: they fetch a page, fill in its form and read the answer."""

import contextlib
import html
import re
import sqlite3
from html.parser import HTMLParser

from asgiref.sync import sync_to_async
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import Group, Permission, User

from tables.models import Table
from tables.web.cookies import tagged

PASSWORD = "a long password"


class _Fields(HTMLParser):
    """What a browser would send if the page's forms were left alone."""

    def __init__(self, page):
        super().__init__()
        self.values = {}
        self._select = None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "select":
            self._select = has.get("name")
        elif tag == "option" and ("selected" in has or self._select not in self.values):
            self.values[self._select] = has["value"]
        elif tag == "input" and "name" in has and has.get("type") != "submit":
            is_box = has.get("type") in ("checkbox", "radio")
            if not is_box or "checked" in has:
                self.values.setdefault(has["name"], []).append(has.get("value", "on" if is_box else ""))


def said(response, level):
    """The messages of one level on a page."""
    pattern = {"form": r'class="errorlist[^>]*><li>(.*?)</li>'}.get(level, f'<li class="{level}">(.*?)</li>')
    return html.unescape(" ".join(re.findall(pattern, response.text)))


class Operator:
    def __init__(self, http):
        self.http = http
        http.follow_redirects = True

    async def log_in(self, name, password=PASSWORD):
        return await self.submit("/admin/login/?next=/admin/", username=name, password=password)

    async def get(self, url):
        response = await self.http.get(url)
        assert response.status_code == 200, (url, response.status_code)
        return response

    async def send(self, page, **fields):
        """Submits a page that was fetched earlier. A field given as None is a box left unticked."""
        values = _Fields(page.text).values | fields
        return await self.http.post(page.url, data={k: v for k, v in values.items() if v is not None})

    async def submit(self, url, **fields):
        return await self.send(await self.get(url), **fields)

    async def post(self, url, **fields):
        """With no page to go by."""
        return await self.http.post(
            url, data={"csrfmiddlewaretoken": self.http.cookies[tagged("csrftoken")], **fields}
        )

    async def order(self, url, **fields):
        """Gives an order that must work, and returns what the admin says."""
        response = await self.submit(url, **fields)
        assert said(response, "success"), said(response, "error") or said(response, "form") or response
        return said(response, "success")


@sync_to_async
def new_staff(name, group=None, permissions=None):
    user = User.objects.create_user(name, password=PASSWORD, is_staff=True)
    if group:
        user.groups.add(Group.objects.get(name=group))
    elif permissions is not None:
        user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    else:
        User.objects.filter(pk=user.pk).update(is_superuser=True)


async def logged_in(site, name="boss", **rights):
    await new_staff(name, **rights)
    operator = Operator(site.browser())
    assert (await operator.log_in(name)).url.path == "/admin/"
    return operator


async def page_of(code):
    return f"/admin/tables/table/{(await Table.objects.aget(code=code)).pk}/"


@sync_to_async
def admin_log():
    return [f"{each.object_repr}: {each.get_change_message()}" for each in LogEntry.objects.order_by("id")]


def make_admin(server, name):
    """In a real server's SQLite, which is far quicker than `createsuperuser`. tests/deploy runs that."""
    hashed = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    with contextlib.closing(sqlite3.connect(server.home / "simple-jack.sqlite3", timeout=10)) as db, db:
        db.execute(
            "INSERT INTO auth_user (username, password, is_superuser, is_staff, is_active, "
            "first_name, last_name, email, date_joined) VALUES (?, ?, 1, 1, 1, '', '', '', datetime())",
            [name, hashed],
        )
