"""Lance, as a yardstick: its own format, on disk, with no index."""

import lance

from protocol import read_arrow, serve, sources, timed, write_batches

loaded = {}


def load(step):
    loaded.update(step=step, parts=sources(step))


def perform(dataset, step, rows):
    match step["op"]:
        case "append":
            dataset.insert(rows)
        case "upsert":
            dataset.merge_insert(step["on"]).when_matched_update_all().when_not_matched_insert_all().execute(rows)
        case "delete":
            dataset.delete(step["where"])
        case other:
            raise ValueError(f"No operation is named {other}.")


def run(table):
    def work():
        dataset = lance.dataset(table["url"])
        for rows in loaded["parts"]:
            perform(dataset, loaded["step"], rows)

    return timed(work)


def create(table, sample, **_):
    lance.write_dataset(read_arrow(sample).schema.empty_table(), table["url"])


def export(table, path):
    write_batches(lance.dataset(table["url"]).scanner().to_reader(), path)


serve(load, create, run, export)
