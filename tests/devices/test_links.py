"""The I2C bus, the serial link and the air."""

from collections import Counter

from host_sim.board import Hardware
from host_sim.devices import Air, Antenna, Packet, SerialLink


def exchange(air: Air, count: int) -> list[int]:
    """Send the numbers up to `count` and return those that the other board heard."""
    sender, listener = Antenna(), Antenna()
    air.join(sender)
    air.join(listener)
    for number in range(count):
        sender.transmit(Packet(7, 0, 0, 0, number.to_bytes(2)))
    assert not sender.inbox
    return [int.from_bytes(packet.payload) for packet in listener.inbox]


def test_clean_air_delivers_everything_in_order():
    assert exchange(Air(), 50) == list(range(50))


def test_lossy_air_loses_about_its_share_and_the_same_for_one_seed():
    heard = exchange(Air(loss=0.3, seed=1), 1000)
    assert 650 < len(heard) < 750
    assert heard == exchange(Air(loss=0.3, seed=1), 1000)


def test_air_repeats():
    assert set(Counter(exchange(Air(repeat=0.5, seed=1), 100)).values()) == {1, 2}


def test_air_reorders_without_losing():
    assert exchange(Air(reorder=1), 4) == [1, 0, 3, 2]


def test_a_board_out_of_range_neither_hears_nor_is_heard():
    air, near, far = Air(), Antenna(), Antenna()
    air.join(near)
    air.join(far)
    air.leave(far)
    near.transmit(Packet(7, 0, 0, 0, b"x"))
    far.transmit(Packet(7, 0, 0, 0, b"x"))
    assert not near.inbox and not far.inbox


def test_the_bus_fails_as_often_as_asked_and_counts_only_what_arrived():
    bus = Hardware.create().i2c
    bus.fail_next(2)
    assert [bus.write(0x3C, b"\x00\xe3") for _ in range(3)] == [False, False, True]
    assert bus.bytes_written == 2
    assert bus.read(0x3D, 1) is None


def test_take_returns_each_byte_once():
    link = SerialLink()
    link.emit(b"one")
    assert link.take() == b"one"
    link.emit(b"two")
    assert (link.take(), link.take(), link.output) == (b"two", b"", b"onetwo")
