package org.seesay.core.readers;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.seesay.core.rules.Language;

/** One language's words, and what a sentence may not say next. A port of vocabulary.py and token_filters.py. */
public final class Vocabulary {
  final Language language;
  final int start;
  final int end;

  private final String[] words;
  private final BitSet neverSaid = new BitSet();
  private final BitSet functionTokens = new BitSet();
  /** For each token that may be said only once, the tokens that can't follow it anywhere, itself among them. */
  private final Map<Integer, List<Integer>> spentBy = new HashMap<>();

  public Vocabulary(Language language, String[] words, Map<String, Integer> specialTokens) {
    this.language = language;
    this.words = words;
    start = specialTokens.get("start");
    end = specialTokens.get("end");
    specialTokens.values().forEach(neverSaid::set);
    neverSaid.clear(end);
    Map<String, List<Integer>> byStem = new HashMap<>();
    for (int token = 0; token < words.length; token++) {
      functionTokens.set(token, language.functionWords.contains(words[token]));
      if (language.oneMention && !functionTokens.get(token) && !language.repeatableWords.contains(words[token])) {
        spentBy.put(token, byStem.computeIfAbsent(stem(words[token]), stem -> new ArrayList<>()));
        spentBy.get(token).add(token);
      }
    }
  }

  List<String> words(List<Integer> tokens) {
    return tokens.stream().map(token -> words[token]).collect(Collectors.toList());
  }

  boolean isFunctionWord(int token) {
    return functionTokens.get(token);
  }

  /** Drops the words that would leave a sentence hanging, such as "with a". */
  List<Integer> trim(List<Integer> said) {
    int length = said.size();
    while (length > 0 && functionTokens.get(said.get(length - 1))) {
      length--;
    }
    return said.subList(0, length);
  }

  BitSet forbiddenNext(List<Integer> said) {
    BitSet forbidden = (BitSet) neverSaid.clone();
    int dangling = said.size() - trim(said).size();
    if (dangling > 0 || said.isEmpty()) {
      forbidden.set(end);
    }
    if (dangling >= language.mostFunctionWordsInARow) {
      forbidden.or(functionTokens);
    }
    said.forEach(token -> spentBy.getOrDefault(token, Collections.emptyList()).forEach(forbidden::set));
    if (!said.isEmpty()) {
      forbidRepeats(said, forbidden);
    }
    return forbidden;
  }

  private String stem(String word) {
    boolean isPlace = word.length() > 1 && language.placeEndings.stream().anyMatch(word.substring(1)::endsWith);
    return isPlace ? word.substring(0, word.length() - 1) : word;
  }

  private void forbidRepeats(List<Integer> said, BitSet forbidden) {
    int count = said.size();
    int last = said.get(count - 1);
    forbidden.set(last);
    if (count > 1 && language.conjunctions.contains(words[last])) {
      forbidden.set(said.get(count - 2));
    }
    for (int token : said) {
      if (!functionTokens.get(token) && Collections.frequency(said, token) > 1) {
        forbidden.set(token);
      }
    }
    for (int index = 0; index < count - 1; index++) {
      int follower = said.get(index + 1);
      boolean atOnce = index == count - 3;
      boolean sameThree = index > 0 && said.get(index - 1).equals(said.get(count - 2));
      if (said.get(index) == last && (!functionTokens.get(follower) || atOnce || sameThree)) {
        forbidden.set(follower);
      }
    }
  }
}
