// Raspberry Pi boards in millimetres, seen from above with the power socket nearest and the
// SD card on the left. The origin is the near left corner of the underside.

pcb = 1.6;

function board_size(pi) = pi == "zero2w" ? [65, 30] : [85, 56];

function board_holes(pi) =
    [for (x = [3.5, 61.5], y = [3.5, pi == "zero2w" ? 26.5 : 52.5]) [x, y]];

// Sockets: [width, height, overhang past the edge, depth, plug's width, plug's height].
micro_usb = [8, 3, 1.3, 6, 11, 8];
usb_c = [9, 3.3, 1.3, 7.5, 12.4, 7.6];
micro_hdmi = [7, 3.2, 1.3, 7.5, 11, 7.6];
mini_hdmi = [11.2, 3.4, 0.6, 7.6, 18, 10];
hdmi = [15, 6.5, 1.5, 12, 21, 12];
audio = [7, 6, 2.5, 15, 10, 10];
usb_pair = [15, 16, 2.5, 17.5, 15.8, 17];
ethernet = [16, 13.5, 2.5, 21.5, 16.4, 15];

// [distance of its middle along the edge, socket]
function near_sockets(pi) =
    pi == "zero2w" ? [[12.4, mini_hdmi], [41.4, micro_usb], [54, micro_usb]] :
    pi == "3" ? [[10.6, micro_usb], [32, hdmi], [53.5, audio]] :
    pi == "4" ? [[11.2, usb_c], [26, micro_hdmi], [39.5, micro_hdmi], [54, audio]] :
    [[11.2, usb_c], [25.8, micro_hdmi], [39.2, micro_hdmi]];

function right_sockets(pi) =
    pi == "zero2w" ? [] :
    pi == "4" ? [[9, usb_pair], [27, usb_pair], [45.75, ethernet]] :
    [[10.25, ethernet], [29, usb_pair], [47, usb_pair]];

// Puts children at each socket's mouth, facing -y, with the socket in $socket.
module at_sockets(pi) {
    for (entry = near_sockets(pi)) {
        $socket = entry[1];
        translate([entry[0], -$socket[2], pcb + $socket[1] / 2]) children();
    }
    for (entry = right_sockets(pi)) {
        $socket = entry[1];
        translate([85 + $socket[2], entry[0], pcb + $socket[1] / 2]) rotate(90) children();
    }
}

module plugs(pi, spare = 0) at_sockets(pi) translate([0, -6, 0])
    cube([$socket[4] + spare, 12, $socket[5] + spare], center = true);

// The board with all that stands on it.
module board(pi) {
    size = board_size(pi);
    color("#2c8a4b") cube([size.x, size.y, pcb]);
    color("silver") at_sockets(pi) translate([0, $socket[3] / 2, 0])
        cube([$socket[0], $socket[3], $socket[1]], center = true);
    // The header, with jumper wires plugged in and bent over.
    color("#30343c") translate([7, size.y - 6, pcb]) cube([51, 5, 23]);
    // The SD card.
    color("#c33") translate([-3, size.y / 2 - 5.5, pi == "zero2w" ? pcb : -1.5]) cube([15, 11, 1.5]);
    // A heat sink, or the Pi 5's Active Cooler.
    color("#9aa3ad")
        if (pi == "5") translate([1, 7, pcb]) cube([63, 42, 13.7]);
        else translate([22, size.y / 2 - 7, pcb]) cube([14, 14, 8]);
}
