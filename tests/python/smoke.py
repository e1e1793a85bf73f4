"""A first answer from each class, with nothing installed but the package and NumPy."""

import importlib.util
import pathlib
import pickle

import segdist

assert importlib.util.find_spec("shapely") is None
square = [(0, 0), (4, 0), (4, 4), (0, 4)]
assert segdist.Index([None, square]).nearest([(7, 2)]).along.tolist() == [6]
assert segdist.Region([square]).distance((1, 2)).distance == -1
assert segdist.Path(square).project((7, 2)).l == -3
assert segdist.Frame(square[:2]).extent(segdist.Shape(square)).matched
assert round(segdist.Index([(179, 0), (-179, 0)], crs=4326).nearest((180, 1)).distance / 1000) == 111
for kept in pathlib.Path(__file__).parent.glob("pickles/*/*.pickle"):
    assert type(pickle.loads(kept.read_bytes())).__module__ == "segdist"
assert "libsegdist" not in pathlib.Path("/proc/self/maps").read_text()
