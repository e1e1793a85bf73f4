"""The same joins in SedonaDB and in DuckDB's spatial extension, on one thread.

Each is given the GeoDataFrames, and returns only the positions of the pairs. So both are spared building the joined
table, which segdist and GeoPandas do.
"""

import importlib.resources
from typing import Any

import duckdb
import pyarrow
import sedonadb
import shapely

from questions import Question


def _condition(question: Question) -> str:
    if question.kind == "nearest":
        return "ST_KNN(a.geometry, b.geometry, 1, false)"
    if question.kind == "dwithin":
        return f"ST_DWithin(a.geometry, b.geometry, {question.distance}::DOUBLE)"
    return "ST_Intersects(a.geometry, b.geometry)"


def _query(question: Question) -> str:
    more = ", ST_AsBinary(ST_Intersection(a.geometry, b.geometry)) AS shared" if question.kind == "crossings" else ""
    return f"SELECT a.i, b.j{more} FROM a JOIN b ON {_condition(question)}"


class SedonaDB:
    name = f"SedonaDB {sedonadb.__version__}"

    def __init__(self) -> None:
        self.context = sedonadb.connect()
        self.context.sql("SET datafusion.execution.target_partitions = 1").execute()

    def answers(self, question: Question) -> bool:
        return True

    def join(self, question: Question) -> Any:
        for name, frame in (("a", question.left), ("b", question.right)):
            self.context.create_data_frame(frame).to_view(name, overwrite=True)
        return self.context.sql(_query(question)).to_arrow_table()


class DuckDB:
    name = f"DuckDB {duckdb.__version__}"

    def __init__(self) -> None:
        self.connection = duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
        package = importlib.resources.files("duckdb_extension_spatial")
        self.connection.load_extension(f"{package}/extensions/v{duckdb.__version__}/spatial.duckdb_extension")

    def answers(self, question: Question) -> bool:
        """Its spatial join takes predicates, and has no form for the nearest."""
        return question.kind != "nearest"

    def join(self, question: Question) -> Any:
        for name, column, frame in (("a", "i", question.left), ("b", "j", question.right)):
            table = pyarrow.table({column: frame[column].to_numpy(), "wkb": shapely.to_wkb(frame.geometry.array)})
            self.connection.register("given", table)
            self.connection.execute(
                f"CREATE OR REPLACE TABLE {name} AS SELECT {column}, ST_GeomFromWKB(wkb) AS geometry FROM given"
            )
        return self.connection.execute(_query(question)).to_arrow_table()
