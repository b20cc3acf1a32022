"""The one flow: a photo and a request go to the readers, and wording makes their findings a text."""

import os
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from time import perf_counter

from seesay.backends import GraphLoader, find_engine, load_graph
from seesay.bundle import Bundle, open_bundle
from seesay.languages import LANGUAGES
from seesay.model import Model
from seesay.photo.documents import Document
from seesay.photo.loading import Photo
from seesay.readers.base import Context
from seesay.readers.extra import check_mode, mode_for
from seesay.readers.findings import Findings
from seesay.readers.pages import gathered, numbered
from seesay.readers.registry import Readers
from seesay.request import ReadMode, Request
from seesay.result import Result, timings_ms, to_result
from seesay.wording.answers import answer_question
from seesay.wording.answers.questions import understand
from seesay.wording.compose import compose, opening
from seesay.wording.early import EarlyPassages, OnPassages


class Captioner:
    """A checked bundle, and the readers. Make one with `load` and keep it: a network is loaded at its first use."""

    def __init__(self, bundle: Bundle, threads: int | None = None, loader: GraphLoader = load_graph) -> None:
        self.model = Model(bundle, threads, loader)
        self._readers = Readers(threads)

    @classmethod
    def load(cls, path: str | os.PathLike[str] | None = None, threads: int | None = None) -> "Captioner":
        """Open a model by its name or its folder, or the built-in one. Raises BundleError."""
        bundle = open_bundle(path)
        find_engine(bundle)
        return cls(bundle, threads)

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(self.model.bundle.vocabularies)

    def language(self, lang: str | None = None) -> str:
        """Check that the model speaks `lang`. `None` is English, or the model's only language."""
        return self.model.bundle.language(lang)

    def caption(
        self,
        photo: Photo,
        lang: str | None = None,
        beam: int | None = None,
        gendered: bool = False,
        read: ReadMode = "auto",
        on_description: Callable[[str], None] | None = None,
        remember: bool = False,
    ) -> Result:
        """Describe a path, bytes, a PIL image or a uint8 RGB array. Raises PhotoError.

        `beam=1` is greedy. `gendered` lets `text` keep the model's guesses of gender.
        `read` adds the most prominent print ("auto", if the extra is installed), all of it, or none.
        `on_description` is given the start of `text` before print is read, unless print may take its place.
        With `remember`, `read="always"` and the model's own beam, a question that follows reads nothing again.
        """
        request = Request("describe", self.language(lang), check_mode(read), beam, gendered, remember=remember)
        return self._answer(photo, request, on_description)

    def read(
        self,
        photo: Photo,
        lang: str | None = None,
        aim: bool = False,
        passwords: bool = False,
        only_codes: bool = False,
        pages: Container[int] | None = None,
        on_passages: OnPassages | None = None,
        on_page: Callable[[int, int], None] | None = None,
    ) -> Result:
        """Say all the print in reading order, and then the codes. Raises PhotoError, or SeesayError with no extra.

        `aim` first says which way to move the camera, if print runs off an edge. `passwords` lets `text` have a
        Wi-Fi code's password. `only_codes` is quick enough for every frame of a camera.

        Of a PDF or a TIFF it reads all the pages, or those whose numbers are in `pages`. `on_page` is given the number
        of each as it is begun, and the file's count. `on_passages` is given the parts of `text` as they are settled.
        """
        lang, mode = self.language(lang), check_mode("always")
        request = Request("scan" if only_codes else "read", lang, mode, aim=aim, passwords=passwords, pages=pages)
        return self._answer(photo, request, None, on_passages, on_page)

    def ask(
        self, photo: Photo, question: str, lang: str | None = None, aim: bool = False, passwords: bool = False
    ) -> Result:
        """Answer one question, in English or Chinese, with `lang` as the answer's. Raises as `read` does.

        A further question about one of the last few photos reads nothing again.
        """
        asked = understand(question)
        request = Request(asked.task, self.language(lang), mode_for(asked.task), aim=aim, passwords=passwords)
        return self._answer(photo, replace(request, question=asked))

    def stream(self, photo: Photo, lang: str | None = None, checked: bool = True) -> Iterator[str]:
        """Yield the words of the greedy caption's `text`, once the whole sentence has passed the checks.

        With `checked=False` they are the model's own, as they are decoded: unhedged and gendered, even of a black
        frame, with no capital or full stop.
        """
        lang = self.language(lang)
        if checked:
            return iter(LANGUAGES[lang].pieces(self.caption(photo, lang, beam=1).text))
        return self.model.greedy_words(photo, lang)

    def _answer(
        self,
        photo: Photo,
        request: Request,
        on_opening: Callable[[str], None] | None = None,
        on_passages: OnPassages | None = None,
        on_page: Callable[[int, int], None] | None = None,
    ) -> Result:
        began, loading, encoding = perf_counter(), 0.0, 0.0
        least = self.model.bundle.manifest.preprocessing.least_side
        document, early, pages = Document(photo), EarlyPassages(request, on_passages), list[Findings]()
        for number in [1] if request.task in ("describe", "look") else document.choose(request.pages):
            if on_page:
                on_page(number, document.count)
            opened = perf_counter() if pages else began
            context = Context(document.page(number, least), request, self.model)
            loading += perf_counter() - opened
            for found in self._readers.run(context):
                findings = numbered(found, number, document.count)
                early.hear(findings)
                if on_opening and (first := opening(findings, request)):
                    on_opening(first)
                    on_opening = None
            pages.append(findings)
            encoding += context.encode_seconds
        findings = gathered(pages)
        answer = (answer_question if request.question else compose)(findings, request)
        early.finish(answer)
        timings = timings_ms(loading, encoding, perf_counter() - began - loading - encoding)
        return to_result(answer, findings, request, timings)
