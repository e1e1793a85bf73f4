"""Coordinate systems: which are the same, and what can be measured in each. pyproj reads them."""

import enum
import functools
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

# Published maps miss the poles and the antimeridian by a few roundings. This many degrees is 0.1 mm.
DEGREE_ROUNDING = 1e-9

_MAX_SCALE_ERROR = 0.01
_CYLINDRICAL = ("mercator", "equidistant cylindrical", "plate carree")
_LOCAL = ("transverse", "oblique")
_AS_THEY_ARE = "To measure the numbers as they are, give a constructor planar=True, or a function bare arrays."


@dataclass(frozen=True)
class System:
    """What the package needs to know of a CRS."""

    text: str  # from which pyproj makes it
    name: str
    semi_axes: tuple[float, float] | None = None  # of the ellipsoid, if the system is geographic
    is_cylindrical: bool = False  # a Mercator or plate carrée, whose scale depends on the latitude
    fault: str | None = None  # why nothing can be measured in it
    is_assumed: bool = False  # only the names of a table's columns say so, and any geographic system would do

    @property
    def is_geographic(self) -> bool:
        return self.semi_axes is not None

    @property
    def crs(self) -> Any:
        return _crs(self.text)


# Longitude and latitude need no pyproj until they meet another system.
_WGS_84 = System("EPSG:4326", "EPSG:4326 (WGS 84)", (6378137.0, 6356752.314245179))
LONGITUDE_AND_LATITUDE = replace(_WGS_84, is_assumed=True)


@functools.lru_cache
def _crs(text: str) -> Any:
    import pyproj

    return pyproj.CRS(text)


def _horizontal(crs: Any) -> Any:
    while crs.is_compound or crs.is_bound:
        crs = crs.source_crs if crs.is_bound else crs.sub_crs_list[0]
    return crs.to_2d()


@functools.lru_cache
def _describe(text: str) -> System:
    if text == _WGS_84.text:
        return _WGS_84
    whole = _crs(text)
    crs, code = _horizontal(whole), whole.to_json_dict().get("id")
    name = f"{code['authority']}:{code['code']} ({whole.name})" if code else whole.name
    name = text if name == "unknown" and text.startswith("+") else name
    if crs.is_geocentric:
        return System(text, name, fault="is geocentric")
    if crs.is_geographic:
        unit = crs.axis_info[0]
        fault = None if np.isclose(unit.unit_conversion_factor, np.pi / 180) else f"has the unit {unit.unit_name}"
        return System(text, name, (crs.ellipsoid.semi_major_metre, crs.ellipsoid.semi_minor_metre), fault=fault)
    method = crs.coordinate_operation.method_name.lower().replace("_", " ") if crs.is_projected else ""
    is_cylindrical = any(word in method for word in _CYLINDRICAL) and not any(word in method for word in _LOCAL)
    return System(text, name, is_cylindrical=is_cylindrical)


def system_of(crs: Any) -> System | None:
    """From None, or anything that pyproj.CRS takes."""
    if crs is None:
        return None
    text = crs if isinstance(crs, str) else f"EPSG:{crs}" if isinstance(crs, int) else getattr(crs, "srs", None)
    if text is None:
        import pyproj

        text = pyproj.CRS.from_user_input(crs).srs
    return _describe(text)


def _projection(crs: Any) -> tuple[Any, set[tuple[str, float]]]:
    return crs.coordinate_operation, {(axis.direction, axis.unit_conversion_factor) for axis in crs.axis_info}


@functools.lru_cache
def _are_same(first: str, second: str) -> bool:
    a, b = _horizontal(_crs(first)), _horizontal(_crs(second))
    if a.equals(b, ignore_axis_order=True):
        return True
    # PROJ ignores the order of geographic axes only.
    are_projected_alike = a.is_projected and b.is_projected and _projection(a) == _projection(b)
    if are_projected_alike and a.geodetic_crs.equals(b.geodetic_crs, ignore_axis_order=True):
        return True
    code = a.to_epsg()
    return code is not None and code == b.to_epsg()


def common_system(known: System | None, found: System | None, name: str) -> System | None:
    """The one system of two inputs. One that has none is taken to be in the other's."""
    if known is None or found is None:
        return known or found
    if known.is_geographic and found.is_geographic and (known.is_assumed or found.is_assumed):
        return found if known.is_assumed else known
    if known.text != found.text and not _are_same(known.text, found.text):
        raise ValueError(
            f"{name}: expected coordinates in {known.name}, got {found.name}. Convert one of them, as with to_crs()."
        )
    return known


@functools.lru_cache
def _to_degrees(text: str) -> tuple[Any, Any, float]:
    import pyproj

    crs = _horizontal(_crs(text))
    transformer = pyproj.Transformer.from_crs(crs, crs.geodetic_crs, always_xy=True)
    return transformer, crs.get_geod(), crs.axis_info[0].unit_conversion_factor


@functools.lru_cache
def _worst_scale(text: str, low: float, high: float) -> tuple[float, float]:
    """Of a cylindrical projection between two values of y: the scale that is farthest from 1, and its latitude.

    It is measured against geodesics, since Web Mercator's own formulas are those of a sphere.
    """
    transformer, geod, metres = _to_degrees(text)
    y = np.linspace(low, high, 17).repeat(2)
    east = np.arange(len(y)) % 2.0
    start, end = transformer.transform(0 * east, y), transformer.transform(east, y + 1 - east)
    with np.errstate(divide="ignore"):
        scales = np.nan_to_num(metres / geod.inv(*start, *end)[2], nan=np.inf, posinf=np.inf)
    worst = np.argmax(np.abs(scales - 1))
    return float(scales[worst]), float(start[1][worst])


class Coordinates(Protocol):
    """An argument that has been read."""

    @property
    def name(self) -> str: ...
    @property
    def system(self) -> System | None: ...
    @property
    def y(self) -> NDArray[Any]: ...


def _extremes(y: NDArray[Any]) -> tuple[float, ...]:
    """The least and the greatest of the finite values, if there are any."""
    ends = (float(y.min()), float(y.max())) if y.size else ()
    return ends if np.isfinite(ends).all() else _extremes(y[np.isfinite(y)])


def _check_latitudes(given: Coordinates) -> None:
    for latitude in _extremes(given.y):
        if abs(latitude) > 90 + DEGREE_ROUNDING:
            raise ValueError(
                f"{given.name}: expected latitudes from -90 to 90, got {latitude}. Are the columns swapped? "
                "x is the longitude, and y the latitude, both in degrees."
            )


class Use(enum.Enum):
    """What a query does with coordinates: whether it measures, and whether it has a form for degrees."""

    DECIDES = False, True
    DECIDES_IN_PLANE = False, False
    MEASURES = True, True
    MEASURES_IN_PLANE = True, False

    def __init__(self, measures: bool, takes_degrees: bool) -> None:
        self.measures, self.takes_degrees = measures, takes_degrees


class Space:
    """The system of a handle, which decides what queries it admits."""

    def __init__(self, *inputs: Coordinates, crs: Any = None, planar: bool = False) -> None:
        self.system, self.planar = system_of(crs), bool(planar)
        for given in inputs:
            self.system = common_system(self.system, given.system, given.name)
        if self.system is LONGITUDE_AND_LATITUDE:
            self.system = _WGS_84
        self._inputs = inputs
        self.admit(Use.DECIDES, *inputs)

    @property
    def semi_axes(self) -> tuple[float, float] | None:
        """Those of the ellipsoid on which the handle measures, or None if it measures in the plane."""
        return None if self.planar or self.system is None else self.system.semi_axes

    @functools.cached_property
    def _span(self) -> tuple[float, ...]:
        """The extremes of the handle's own y."""
        return tuple(y for given in self._inputs for y in _extremes(given.y))

    def include(self, y: NDArray[Any]) -> None:
        """Takes note of vertices that an edit has added."""
        if self.system is not None and self.system.is_cylindrical:
            self._span = _extremes(np.append(y, self._span))

    def admit(self, use: Use, *inputs: Coordinates) -> None:
        """Raises ValueError unless the handle can give a right answer about these inputs."""
        system = self.system
        for given in inputs:
            if given.system is None:
                continue
            if self.system is None and given.system.is_geographic and not self.planar:
                raise ValueError(
                    f"{given.name}: got longitude and latitude in {given.system.name}, and the handle has no "
                    "coordinate system (its crs is None). Make it with crs=, or project the query as its geometry is."
                )
            system = common_system(system, given.system, given.name)
        if system is None or self.planar:
            return
        if system.fault is not None:
            raise ValueError(
                f"{system.name} {system.fault}. Convert to degrees or project, as with to_crs(). {_AS_THEY_ARE}"
            )
        if system.is_geographic:
            if not use.takes_degrees:
                raise ValueError(
                    f"this needs planar coordinates, and {system.name} is geographic. "
                    f"Project the data first, as with to_crs(data.estimate_utm_crs()). {_AS_THEY_ARE}"
                )
            for given in inputs:
                _check_latitudes(given)
        elif system.is_cylindrical and use.measures:
            self._check_scale(system, inputs)

    def _check_scale(self, system: System, inputs: tuple[Coordinates, ...]) -> None:
        ends = self._span + tuple(y for given in inputs for y in _extremes(given.y))
        scale, latitude = _worst_scale(system.text, min(ends), max(ends)) if ends else (1, 0)
        if abs(scale - 1) > _MAX_SCALE_ERROR:
            raise ValueError(
                f"distances in {system.name} are off by {abs(scale - 1):.1%} at latitude {latitude:.1f}. "
                f"For metres, use to_crs() with EPSG:4326 or a local projection. {_AS_THEY_ARE}"
            )
