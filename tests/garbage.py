import gc
from contextlib import contextmanager


@contextmanager
def earlier_objects_frozen():
    """Keep the objects of earlier tests out of the full collection that a report makes after each answer."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
