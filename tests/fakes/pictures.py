"""Pictures for tests, and a server that is as particular about them as real vision servers are."""

import base64
from io import BytesIO

from PIL import Image, ImageDraw

from tests.fakes.server import refuse

RED, BLUE, WHITE = (220, 30, 30), (30, 30, 220), (255, 255, 255)


def encoded(image, kind="PNG", **options):
    image.save(content := BytesIO(), kind, **options)
    return content.getvalue()


def plain(colour=RED, size=(64, 48)):
    return encoded(Image.new("RGB", size, colour))


def marked(size, box, colour=RED):
    """White, with one coloured box."""
    image = Image.new("RGB", size, WHITE)
    ImageDraw.Draw(image).rectangle(box, colour)
    return image


def is_near(pixel, colour):
    return all(abs(have - want) < 40 for have, want in zip(pixel, colour, strict=True))


def middle(image):
    return image.getpixel((image.width // 2, image.height // 2))


def parts_of(message):
    content = message["content"]
    parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
    urls = (f"data:image/jpeg;base64,{it}" for it in message.get("images", ()))  # as Ollama takes them
    return [*parts, *({"type": "image_url", "image_url": {"url": url}} for url in urls)]


def said_in(request):
    return "".join(part.get("text", "") for message in request["messages"] for part in parts_of(message))


def pictures_in(request):
    parts = (part for message in request["messages"] for part in parts_of(message))
    urls = (part["image_url"]["url"] for part in parts if part["type"] == "image_url")
    return [Image.open(BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls]


def objection_to_pictures(request):
    for message in request["messages"]:
        if message["role"] != "user" and (not isinstance(message["content"], str) or "images" in message):
            return refuse(400, "Only a user's message can hold a picture.")
        if not isinstance(message["content"], str) and {"type": "text", "text": ""} in message["content"]:
            return refuse(400, "Text parts must not be empty.")
    for image in pictures_in(request):
        if image.format not in ("JPEG", "PNG") or image.mode != "RGB":
            return refuse(400, "You uploaded an unsupported image.")
        if min(image.size) < 28 or max(image.size) > 2_000 or max(image.size) / min(image.size) > 200:
            return refuse(400, "The image's length and width do not meet the model's restrictions.")
    return None
