"""Every fuzz target by name, with the good inputs that its mutations start from."""

from tests.fuzz import file_targets, unit_targets, wire_targets

TARGETS = {
    target.__name__: (target, seeds)
    for module in (wire_targets, file_targets, unit_targets)
    for target, seeds in module.TARGETS.items()
}
