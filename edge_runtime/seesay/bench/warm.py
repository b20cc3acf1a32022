"""The process that times a loaded model. It takes a job as JSON, and prints its times as JSON."""

import json
import sys
from collections import defaultdict
from time import perf_counter
from typing import Any

from seesay.bench import Job
from seesay.bench.system import peak_memory_mb
from seesay.bundle import open_bundle
from seesay.captioner import Captioner
from seesay.readers.scene.search import stream

_WARM_UP_RUNS = 2


def measure(job: Job) -> dict[str, Any]:
    bundle = open_bundle(job.model)
    captioner, max_words = Captioner(bundle, job.threads), bundle.manifest.languages[job.lang].search.max_words
    timings, words = defaultdict(list), []
    for _ in range(_WARM_UP_RUNS + job.runs):
        whole = captioner.caption(job.photo, job.lang, job.beam, read="never").timings_ms
        began = perf_counter()
        decoding = captioner.model.decoding(job.photo, job.lang)
        seen = perf_counter()
        words = [perf_counter() for _ in stream(decoding, max_words)]
        streamed = {"first_word": 1000 * (words[0] - began), "per_word": 1000 * (perf_counter() - seen) / len(words)}
        for stage in ("load_image", "encode", "first_word", "per_word", "decode", "total"):
            timings[stage].append((whole | streamed)[stage])
    kept = {stage: values[_WARM_UP_RUNS:] for stage, values in timings.items()}
    return {"words": len(words), "timings_ms": kept, "peak_memory_mb": peak_memory_mb()}


if __name__ == "__main__":
    print(json.dumps(measure(Job(**json.loads(sys.argv[1])))))
