"""An HTTP client that asks a real server as a browser does: with gzip, an Origin and a jar of cookies."""

import re

import httpx

from tests.admin.operator import PASSWORD


def browser_at(url, **options):
    headers = {"User-Agent": "Mozilla/5.0", "Accept-Encoding": "gzip, deflate, br", "Origin": url}
    return httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False, **options)


def submit(http, page, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', http.get(page).text)[1]
    return http.post(page, data={"csrfmiddlewaretoken": token, **fields})


def log_in(http, name="boss"):
    response = submit(http, "/admin/login/?next=/admin/", username=name, password=PASSWORD)
    assert response.status_code == 302, response.text
