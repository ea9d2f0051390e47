"""Holds each picture of an H.264 stream for as many frames as it lasts, without encoding it again.

A stream is a row of units: parameters, key frames, and P frames, which say how a picture differs
from earlier ones. A P frame in which every block is skipped says "no different", so copies of one
hold any picture. The copies are marked as frames that nothing refers to, so the encoder
keeps its several reference frames: with one, a film is larger and its squares are stained. The
standard then wants each frame to state its place in time.

A stream of another form would decode without an error, to wrong pictures, so all that is assumed
is checked. The fields are those of section 7.3 of H.264.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO, NamedTuple

from queens_render.errors import WriteError
from queens_render.writers.ffmpeg import CURE

# What x264 must be told, to write such a stream.
PLAIN = "bframes=0:weightp=0:slices=1:scenecut=0:keyint=infinite:no-deblock=1:8x8dct=0"
LEAD_IN = 2  # pictures

_START = b"\0\0\1"  # of every unit
_TO_ESCAPE = re.compile(b"\0\0(?=[\0-\3])")  # within a unit, where it would look like a start
_KIND = 0x1F  # in a unit's first byte, whose other bits say that later frames refer to it
_P_FRAME = 1
_KEY_FRAME = 5
_SEQUENCE_PARAMETERS = 7
_PICTURE_PARAMETERS = 8
_MAIN_PROFILE = 77
_ORDER_BITS = 16  # whole bytes, so the rest of a frame stays aligned
_HEADER_BYTES = 64  # no header is longer


def lead_in(frame_bytes: int) -> list[memoryview]:
    """Two grey pictures, to be encoded before the others. The second gives the frame that skips."""
    return [memoryview(b"\x80" * frame_bytes)] * LEAD_IN


def held(stream: BinaryIO, pictures: Iterable[tuple[int, bool]]) -> Iterator[bytes]:
    """Yields the stream after its lead-in, given each picture's length and whether it is a key."""
    frames = _frames(stream)
    _next(frames, is_key=True)
    skip = _unreferenced(_next(frames, is_key=False))
    time = 0
    for length, is_key in pictures:
        frame = _next(frames, is_key)
        if is_key:
            time = 0
        yield frame.at(time)
        repeat = skip._replace(number=frame.number + 1)
        yield from map(repeat.at, range(time + 1, time + length))
        time += length
    _require(not next(frames, None), "only one frame for each picture")


class _Header:
    """Reads the fields at the start of a unit, whose bits it keeps as text."""

    def __init__(self, unit: bytes) -> None:
        self.bits = "".join(f"{byte:08b}" for byte in unit[:_HEADER_BYTES])
        self.at = 8

    def fixed(self, width: int) -> int:
        self.at += width
        _require(self.at <= len(self.bits), "whole headers")
        return int("0" + self.bits[self.at - width : self.at], 2)

    def golomb(self) -> int:
        """Reads a number that is written as some zeros, a one, and as many more bits."""
        zeros = 0
        while not self.fixed(1):
            zeros += 1
        return (1 << zeros) - 1 + self.fixed(zeros)


class _CodedFrame(NamedTuple):
    """A frame, taken apart around its number and the place where its time goes."""

    parameters: bytes  # the units that come before it
    is_key: bool
    before: str
    number: int
    number_bits: int
    between: str
    after: str
    rest: bytes

    def at(self, time: int) -> bytes:
        """Its units, as so many frames after the last key frame."""
        number = f"{self.number % 2**self.number_bits:0{self.number_bits}b}"
        order = f"{2 * time:0{_ORDER_BITS}b}"  # it counts fields, two to a frame
        header = _bytes(self.before + number + self.between + order + self.after)
        return self.parameters + _escaped(header + self.rest)


def _next(frames: Iterator[_CodedFrame], is_key: bool) -> _CodedFrame:
    frame = next(frames, None)
    _require(frame, "a frame for each picture")
    assert frame
    _require(frame.is_key == is_key, "key frames where they are asked for")
    return frame


def _frames(stream: BinaryIO) -> Iterator[_CodedFrame]:
    parameters = b""
    number = number_bits = 0
    for unit in _units(stream):
        kind = unit[0] & _KIND
        header = _Header(unit)
        if kind == _SEQUENCE_PARAMETERS:
            unit, number_bits = _with_times(header)
        elif kind == _PICTURE_PARAMETERS:
            _check_coding(header)
        if kind not in (_P_FRAME, _KEY_FRAME):
            parameters += _escaped(unit)
            continue
        is_key = kind == _KEY_FRAME
        _require(unit[0] > _KIND, "only reference frames")
        _require(header.golomb() == 0, "one slice a frame")  # the block at which it starts
        _require((header.golomb(), header.golomb()) in ((5, 0), (7, 0)), "only I and P slices")
        before = header.bits[: header.at]
        number = 0 if is_key else (number + 1) % 2**number_bits
        _require(number_bits and header.fixed(number_bits) == number, "frames in order")
        numbered = header.at
        if is_key:
            header.golomb()  # which key frame it is
        between = header.bits[numbered : header.at]
        after = header.bits[header.at :]
        rest = unit[_HEADER_BYTES:]
        yield _CodedFrame(parameters, is_key, before, number, number_bits, between, after, rest)
        parameters = b""


def _with_times(sequence: _Header) -> tuple[bytes, int]:
    """The parameters for frames that state their time, and the width of a frame's number."""
    _require(sequence.fixed(8) == _MAIN_PROFILE, "the Main profile")
    _require(len(sequence.bits) < 8 * _HEADER_BYTES, "short parameters")
    sequence.fixed(16)  # its level
    sequence.golomb()  # its id
    number_bits = sequence.golomb() + 4
    before = sequence.bits[: sequence.at]
    _require(sequence.golomb() == 2, "pictures in the order of their numbers")
    stated_order = "1" + f"{_ORDER_BITS - 3:07b}"  # 0, and then the width less 4, as Golomb codes
    bits = before + stated_order + sequence.bits[sequence.at :].rstrip("0")
    return _bytes(bits + "0" * (-len(bits) % 8)), number_bits


def _check_coding(picture: _Header) -> None:
    """Checks the parameters that decide which fields a frame's header has."""
    _require(picture.fixed(5) == 0b11101, "CABAC, in whole frames")
    picture.golomb()  # how many references a frame has
    picture.golomb()
    _require(not picture.fixed(1), "references without weights")


def _unreferenced(skip: _CodedFrame) -> _CodedFrame:
    """The frame that skips every block, changed so that no other can refer to it."""
    header = _Header(_bytes(skip.before + "0" * skip.number_bits + skip.after))
    start = header.at = len(skip.before) + skip.number_bits
    _require(not header.fixed(1) or header.golomb() == 0, "a repeat of the latest picture")
    _require(not header.fixed(1), "references in their usual order")
    marking = header.at  # a bit that only a reference has
    _require(not header.fixed(1), "references that are dropped in turn")
    header.golomb()  # its entropy table
    header.golomb()  # its quantiser
    _require(header.golomb() == 1, "frames without deblocking")
    fields = header.bits[start:marking] + header.bits[marking + 1 : header.at]
    padding = "1" * (-(start + len(fields)) % 8)
    blocks = header.bits[header.at + -header.at % 8 :]
    before = f"{_P_FRAME:08b}{skip.before[8:]}"
    return skip._replace(before=before, after=fields + padding + blocks)


def _units(stream: BinaryIO) -> Iterator[bytes]:
    """Yields each unit, without its start or its escapes."""
    rest = b""
    for chunk in chain(iter(partial(stream.read, 1 << 20), b""), [_START]):
        *whole, rest = (rest + chunk).split(_START)
        units = (unit.rstrip(b"\0").replace(b"\0\0\3", b"\0\0") for unit in whole)
        yield from filter(None, units)


def _escaped(unit: bytes) -> bytes:
    return _START + _TO_ESCAPE.sub(b"\0\0\3", unit)


def _bytes(bits: str) -> bytes:
    return int(bits, 2).to_bytes(len(bits) // 8)


def _require(is_so: object, what: str) -> None:
    if not is_so:
        raise WriteError(f"This ffmpeg's H.264 does not have {what}, which an MP4 needs. {CURE}")
