"""Rows as JSON, with nothing lost. What JSON lacks is an object with one `$` key: see support/wire.ts."""

import base64
import math
from datetime import date, datetime, timezone
from decimal import Decimal

import pyarrow as pa
from pyarrow import types

PRIMITIVES = {
    "boolean": pa.bool_(),
    "byte": pa.int8(),
    "short": pa.int16(),
    "integer": pa.int32(),
    "long": pa.int64(),
    "float": pa.float32(),
    "double": pa.float64(),
    "string": pa.string(),
    "binary": pa.binary(),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us", "UTC"),
    "timestamp_ntz": pa.timestamp("us"),
}


def is_list(kind):
    return types.is_list(kind) or types.is_large_list(kind) or types.is_list_view(kind)


def encode_table(table):
    table = pa.table(table)
    columns = [[encode(value, column.type) for value in column.to_pylist()] for column in table.columns]
    return [dict(zip(table.column_names, row)) for row in zip(*columns)]


def encode(value, kind):
    if value is None:
        return None
    if types.is_dictionary(kind):
        return encode(value, kind.value_type)
    if types.is_int64(kind) or types.is_uint64(kind):
        return {"$bigint": str(value)}
    if isinstance(value, float) and not math.isfinite(value):
        return {"$number": "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"}
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, bytes):
        return {"$bytes": base64.b64encode(value).decode()}
    if isinstance(value, datetime):
        utc = value.astimezone(timezone.utc) if value.tzinfo else value
        return utc.replace(tzinfo=None).isoformat(timespec="microseconds") + ("Z" if value.tzinfo else "")
    if isinstance(value, date):
        return value.isoformat()
    if types.is_map(kind):
        return {"$map": [[encode(key, kind.key_type), encode(item, kind.item_type)] for key, item in value]}
    if is_list(kind):
        return [encode(element, kind.value_type) for element in value]
    if types.is_struct(kind):
        return {field.name: encode(value[field.name], field.type) for field in kind}
    return value


def untag(value):
    """The `object_hook` for requests."""
    if "$bigint" in value:
        return int(value["$bigint"])
    if "$number" in value:
        return float(value["$number"])
    if "$bytes" in value:
        return base64.b64decode(value["$bytes"])
    return value.get("$map", value)


def decode_table(rows, schema):
    return pa.Table.from_pylist([decode(row, pa.struct(schema)) for row in rows], schema)


def decode(value, kind):
    if value is None:
        return None
    if types.is_decimal(kind):
        return Decimal(str(value))
    if types.is_timestamp(kind):
        return datetime.fromisoformat(value)
    if types.is_date(kind):
        return date.fromisoformat(value)
    if types.is_map(kind):
        entries = value.items() if isinstance(value, dict) else value
        return [(decode(key, kind.key_type), decode(item, kind.item_type)) for key, item in entries]
    if is_list(kind):
        return [decode(element, kind.value_type) for element in value]
    if types.is_struct(kind):
        return {field.name: decode(value.get(field.name), field.type) for field in kind}
    return value


def arrow_fields(fields):
    """From the fields of a deltawright StructType."""
    return [pa.field(field["name"], arrow_type(field["type"]), field["nullable"]) for field in fields]


def arrow_type(delta):
    match delta["kind"]:
        case "decimal":
            return pa.decimal128(delta["precision"], delta["scale"])
        case "array":
            return pa.list_(pa.field("element", arrow_type(delta["element"]), delta["containsNull"]))
        case "map":
            value = pa.field("value", arrow_type(delta["value"]), delta["valueContainsNull"])
            return pa.map_(arrow_type(delta["key"]), value)
        case "struct":
            return pa.struct(arrow_fields(delta["fields"]))
        case primitive:
            return PRIMITIVES[primitive]
