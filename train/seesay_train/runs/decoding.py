"""A decoder in torch, driven by the runtime's own beam search."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from seesay.readers.scene.search import BeamSearch, Decoding, Floats, Hypothesis, SearchOptions
from seesay.readers.scene.vocabulary import Vocabulary
from seesay_train.model.decoder import Decoder


@torch.inference_mode()
def decoding(decoder: Decoder, features: Tensor, vocabulary: Vocabulary) -> Decoding:
    """Show features [photos, tokens, width] to the decoder, and give it the form that the runtime takes."""

    @torch.inference_mode()
    def step(token: NDArray[np.int32], memory: Floats, hidden: Floats) -> list[Floats]:
        tokens, memories, hiddens = (torch.from_numpy(array).to(decoder.device) for array in (token, memory, hidden))
        return [output.cpu().numpy() for output in decoder.step(tokens, memories, hiddens, vocabulary.lang)]

    memory, hidden = decoder.start(features.to(decoder.device))
    return Decoding(step, memory.cpu().numpy(), hidden.cpu().numpy(), vocabulary)


@torch.inference_mode()
def n_best_many(
    decoder: Decoder, features: Tensor, vocabulary: Vocabulary, options: SearchOptions
) -> list[list[Hypothesis]]:
    """Each photo's sentences, best first. The runtime's searches go in lockstep, one decoder step to a word."""
    device = decoder.device
    memory, hidden = decoder.start(features.to(device))
    searches = [BeamSearch(vocabulary, options) for _ in range(len(features))]
    going = searches
    while going:
        tokens = torch.from_numpy(np.concatenate([beams.last_tokens for beams in going]))
        outputs, hidden = decoder.step(tokens.to(device, non_blocking=True), memory, hidden, vocabulary.lang)
        logits, first, kept = outputs.cpu().numpy(), 0, list[int]()
        for beams in going:
            count = len(beams.alive)
            parents = beams.advance(logits[first : first + count])
            kept += [] if beams.done else [first + parent for parent in parents]
            first += count
        rows = torch.tensor(kept, dtype=torch.long).to(device, non_blocking=True)
        going, memory, hidden = [beams for beams in going if not beams.done], memory[rows], hidden[rows]
    return [beams.ranked() for beams in searches]
