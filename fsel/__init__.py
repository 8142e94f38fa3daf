"""Feature selection for text classification: ALOFT, Variable Ranking and a class-specific ensemble.

The public names are listed in __init__.pyi. Each loads on first use, so ``import fsel`` stays light.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
