"""Everything a checkpoint needs to run.

`remote_code` copies these files into checkpoints. So they import only torch, transformers, their requirements, and
each other, always as `from .module import name` or `from ..folder.module import name`, and every `__init__.py` here
holds a docstring and nothing else.
"""
