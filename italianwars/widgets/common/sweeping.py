"""Closing widgets that nothing uses, which ipywidgets would keep for the life of the kernel."""

import gc
from weakref import WeakValueDictionary

from ipywidgets.widgets import widget as registry

_GROWTH = 500  # widgets; a sweep takes a full collection, so it waits for these
_LEFT = [0]


def sweep() -> None:
    """Let go of the library's own references, collect, and take up again whatever is left."""
    if len(registry._instances) < _LEFT[0] + _GROWTH:
        return
    widgets = WeakValueDictionary(registry._instances)
    for model_id in list(widgets):
        registry._instances.pop(model_id).comm.on_msg(None)
    gc.collect()  # a widget closes itself when it is collected
    for model_id, widget in widgets.items():
        registry._instances[model_id] = widget
        widget.comm.on_msg(widget._handle_msg)
    _LEFT[0] = len(widgets)
