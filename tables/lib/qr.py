"""QR codes for links."""

import base64
import io

import segno


def qr_svg(url: str) -> bytes:
    image = io.BytesIO()
    segno.make_qr(url, error="m").save(image, kind="svg", light="white", border=3, omitsize=True)
    return image.getvalue()


def qr_data_url(url: str) -> str:
    """For a link that is shown only once, and so can have no image of its own on the server."""
    return f"data:image/svg+xml;base64,{base64.b64encode(qr_svg(url)).decode()}"
