"""Reads a photograph of any size from a file."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from reader.errors import BadInput
from reader.vision.search import MAX_SIDE_PX, find_codes
from reader.vision.view import Array

MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 120
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM")
_MIRRORED = (2, 4, 5, 7)
_SMALLER = "crop it to the card, or save it smaller"


def codes_in_photo(path: Path) -> list[str]:
    return find_codes(_load_grey(path))


def _load_grey(path: Path) -> Array:
    try:
        if not path.is_file():
            reason = "is not a file" if path.exists() else "does not exist"
            raise BadInput(f"{path} {reason}; give the path of a picture")
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise BadInput(f"{path} is larger than {MAX_MEGABYTES} MB; {_SMALLER}")
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            return _decode(path, Image.open(file, formats=_FORMATS))
    except Image.DecompressionBombError:
        raise _too_many_pixels(path) from None
    except UnidentifiedImageError:
        raise BadInput(f"{path} is no picture that Tapbank knows; save it as JPEG or PNG") from None
    except PermissionError:
        raise BadInput(f"{path} may not be read by this user; copy it, or allow it") from None
    # Pillow reports a broken file with any of these.
    except (OSError, SyntaxError, ValueError, EOFError, TypeError) as error:
        raise BadInput(f"{path} is damaged ({error}); copy it again, or take another") from None


def _too_many_pixels(path: Path) -> BadInput:
    return BadInput(f"{path} has more than {MAX_MEGAPIXELS} megapixels; {_SMALLER}")


def _decode(path: Path, image: Image.Image) -> Array:
    if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
        raise _too_many_pixels(path)
    zoom = min(MAX_SIDE_PX / max(image.size), 1)
    image.draft("L", (round(image.width * zoom) + 1, round(image.height * zoom) + 1))
    image.load()  # This turns a TIFF upright, and drops its orientation.
    # Any angle reads, but a mirror image would be another card, and EXIF can ask for one.
    # Pillow's `exif_transpose` also writes the other tags anew, and fails on an odd one.
    if image.getexif().get(ExifTags.Base.Orientation) in _MIRRORED:
        image = ImageOps.mirror(image)
    if image.mode.startswith(("I", "F")):
        levels = np.asarray(image, np.float32)
        return cv2.convertScaleAbs(levels, alpha=255 / max(float(levels.max()), 1e-6))
    if image.has_transparency_data:
        grey, opacity = image.convert("RGBA").convert("LA").split()
        image = Image.composite(grey, Image.new("L", image.size, 255), opacity)
    return np.asarray(image.convert("L"))
