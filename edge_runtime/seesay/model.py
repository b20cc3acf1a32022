"""A bundle's graphs, each loaded into its engine when it is first used."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from PIL import Image

from seesay.backends import Graph, GraphLoader, load_graph
from seesay.bundle import Bundle
from seesay.photo.loading import DecodedPhoto, Photo, decode
from seesay.photo.pixels import to_pixels, to_square
from seesay.readers.scene.search import Decoding, Floats, stream


@dataclass(frozen=True)
class Encoding:
    """`features` is [1, tokens, width]. `outputs` has the encoder's further outputs by name, each as one row.

    All are of the photo once it was `turned` that many degrees clockwise.
    """

    features: Floats
    outputs: dict[str, Floats] = field(default_factory=dict)
    turned: int = 0


class Model:
    def __init__(self, bundle: Bundle, threads: int | None = None, loader: GraphLoader = load_graph) -> None:
        if threads is not None and threads < 1:
            raise ValueError(f"threads must be 1 or more, not {threads}")
        self.bundle, self.threads = bundle, threads
        self._load = partial(loader, bundle)
        # Without this, each graph is let go after its use, and the readers that follow can have its memory.
        self.keeps_graphs = True
        self._encoder: Graph | None = None
        self._decoders: dict[str, tuple[Graph, Graph]] = {}

    def decode(self, photo: Photo) -> DecodedPhoto:
        """At the least scale that the encoder allows."""
        return decode(photo, self.bundle.manifest.preprocessing.least_side)

    def encode_photo(self, photo: DecodedPhoto) -> Encoding:
        return self.encode(to_square(photo, self.bundle.manifest.preprocessing))

    def encode(self, square: Image.Image) -> Encoding:
        """`square` is the photo at the encoder's size. One that seems to lie turned is encoded again, stood upright."""
        manifest = self.bundle.manifest
        if not (graph := self._encoder):
            self.bundle.check_deferred()
            graph = self._load(manifest.encode, self.threads)
            self._encoder = graph if self.keeps_graphs else None
        first, least = self._encode_once(graph, square), manifest.turn_above
        if least is None:
            return first
        quarters = int(first.outputs["turns"].argmax())
        if not quarters or first.outputs["turns"][quarters] < least:
            return first
        second = self._encode_once(graph, square.rotate(-90 * quarters))
        # What has no up looks turned from every side.
        return replace(second, turned=90 * quarters) if second.outputs["turns"][0] >= least else first

    def start(self, features: Floats, lang: str) -> Decoding:
        if not (graphs := self._decoders.get(lang)):
            spec = self.bundle.manifest.languages[lang]
            # A step is brief, so each further thread costs more to wake than it saves.
            step_threads = min(2, self.threads or os.cpu_count() or 1)
            graphs = self._load(spec.start, 1), self._load(spec.step, step_threads)
            if self.keeps_graphs:
                self._decoders[lang] = graphs
        start, step = graphs
        memory, hidden = start(features)
        return Decoding(step, memory, hidden, self.bundle.vocabularies[lang])

    def decoding(self, photo: Photo, lang: str) -> Decoding:
        """The decoder once it has seen the photo, for callers that take the steps themselves."""
        return self.start(self.encode_photo(self.decode(photo)).features, lang)

    def greedy_words(self, photo: Photo, lang: str) -> Iterator[str]:
        """The decoder's own words, with no check, as they are decoded."""
        decoding = self.decoding(photo, lang)
        tokens = stream(decoding, self.bundle.manifest.languages[lang].search.max_words)
        return (decoding.vocabulary.words[token] for token in tokens)

    def _encode_once(self, graph: Graph, square: Image.Image) -> Encoding:
        manifest = self.bundle.manifest
        features, *others = graph(to_pixels(square, manifest.preprocessing))
        names = manifest.encode.output_names[1:]
        return Encoding(features, {name: rows[0] for name, rows in zip(names, others, strict=True)})
