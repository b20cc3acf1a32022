"""Recipes: every setting of a run, typed and bounded. Imports no torch, so that `--help` is quick."""

from seesay_train.recipes.named import INJECTION_DESIGNS, RECIPES, get_recipe, summarize
from seesay_train.recipes.overrides import with_settings
from seesay_train.recipes.settings import FromParent, Recipe

__all__ = ["INJECTION_DESIGNS", "RECIPES", "FromParent", "Recipe", "get_recipe", "summarize", "with_settings"]
