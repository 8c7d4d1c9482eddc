"""The traffic on the unit's wires, for the drawer."""

from typing import Any

from emulator.table.unit import TableUnit

SHOWN = 40
_COMMAND_AT = 6
_COMMANDS = {
    0x00: "Diagnose",
    0x02: "GetFirmwareVersion",
    0x06: "ReadRegister",
    0x08: "WriteRegister",
    0x12: "SetParameters",
    0x14: "SAMConfiguration",
    0x32: "RFConfiguration",
    0x40: "InDataExchange",
    0x42: "InCommunicateThru",
    0x4A: "InListPassiveTarget",
}


def wire_log(unit: TableUnit) -> dict[str, Any]:
    exchanges = [
        {
            "command": _COMMANDS.get(exchange.sent[_COMMAND_AT], "Command"),
            "sent": exchange.sent.hex(" "),
            "answered": exchange.answered.hex(" "),
            "times": exchange.times,
        }
        for exchange in unit.wire.log()[-SHOWN:]
    ]
    return {
        "exchanges": exchanges,
        "display_bytes": unit.oled.data_bytes,
        "output": list(unit.lines.copy())[-SHOWN:],
    }
