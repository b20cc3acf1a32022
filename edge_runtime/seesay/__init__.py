"""seesay tells you what is in a photo, offline, in English or Chinese."""

from seesay.captioner import Captioner, Result
from seesay.errors import BundleError, LanguageError, PhotoError, SeesayError

__version__ = "0.1.0"
__all__ = ["BundleError", "Captioner", "LanguageError", "PhotoError", "Result", "SeesayError"]
