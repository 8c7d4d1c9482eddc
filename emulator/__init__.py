"""Everything outside the firmware's pins and ports. Private, except the pytest fixture."""
