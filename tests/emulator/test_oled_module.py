"""The emulated module is strict enough to show a driver's mistakes."""

import pytest
from smbus2 import i2c_msg

from emulator.parts import oled
from emulator.parts.oled import EmulatedOled
from reader.display import BLANK

UPRIGHT = [0xA1, 0xC8]
TOP_LEFT = b"\x80" + bytes(1023)
BOTTOM_RIGHT = bytes(1023) + b"\x01"


def ssd1306_with_its_first_pixel_lit(*commands):
    module = EmulatedOled("ssd1306")
    module.write_i2c_block_data(0x3C, 0, [0x20, 0x00, *commands])
    module.i2c_rdwr(i2c_msg.write(0x3C, [0x40, 1] + [0] * 1023))
    return module.frame()


def test_an_ssd1306_needs_its_pump_and_is_upside_down_until_told():
    assert ssd1306_with_its_first_pixel_lit(0x8D, 0x14, 0xAF, *UPRIGHT) == TOP_LEFT
    assert ssd1306_with_its_first_pixel_lit(0x8D, 0x14, 0xAF) == BOTTOM_RIGHT
    assert ssd1306_with_its_first_pixel_lit(0xAF, *UPRIGHT) == BLANK
    assert ssd1306_with_its_first_pixel_lit(0x8D, 0x14, *UPRIGHT) == BLANK


def test_an_sh1106_hides_two_columns_and_reports_only_whole_frames():
    frames = []
    module = EmulatedOled("sh1106", on_change=frames.append)
    module.write_i2c_block_data(0x3C, 0, [0xAF, *UPRIGHT])
    noise = frames.pop()
    for page in range(8):
        commands = [0x80, 0xB0 + page, 0x80, 0x00, 0x80, 0x10]
        module.i2c_rdwr(i2c_msg.write(0x3C, [*commands, 0x40, 255, 255, page == 0] + [0] * 129))
    assert noise != BLANK
    assert frames == [TOP_LEFT]


def test_an_smbus_block_holds_no_more_than_32_bytes():
    with pytest.raises(ValueError, match="32 bytes"):
        EmulatedOled().write_i2c_block_data(0x3C, 0x40, [0] * 33)


def test_a_frame_takes_23_ms_of_a_400_khz_bus(monkeypatch):
    slept = []
    monkeypatch.setattr(oled, "time", type("Clock", (), {"sleep": slept.append}))
    EmulatedOled(bus_hz=400_000).i2c_rdwr(i2c_msg.write(0x3C, [0x40] + [0] * 1024))
    assert slept == [pytest.approx(0.023, abs=0.0005)]
