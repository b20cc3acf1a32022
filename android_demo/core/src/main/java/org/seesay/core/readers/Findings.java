package org.seesay.core.readers;

import java.util.ArrayList;
import java.util.List;

/** What the readers found, as plain data. It is all that wording knows. readers/findings.py explains each field. */
public final class Findings {
  public static final class Mention {
    public int thing;
    public String role;
    public boolean present;
    public String key;

    /** Whether it is what a photo can be of, and not its setting. */
    public boolean isSubject() {
      return Catalogue.SUBJECT_ROLES.contains(role);
    }
  }

  public static final class Scene {
    public String caption;
    public double confidence;
    public boolean doubtful;
    public boolean isPage;
    public boolean withheld;
    public List<Mention> mentions = new ArrayList<>();
    public int turned;
  }

  public static final class Name {
    public int thing;
    public String name;
    public String said;
    public String role;
    public double confidence;
    public boolean sure;
    public String key;

    public Name hedged() {
      Name copy = new Name();
      copy.thing = thing;
      copy.name = name;
      copy.said = said;
      copy.role = role;
      copy.confidence = confidence;
      copy.key = key;
      return copy;
    }
  }

  public static final class Things {
    public List<Name> candidates = new ArrayList<>();
    public List<Name> lineage = new ArrayList<>();
    public boolean closeUp;

    /** The narrowest name that needs no hedge, or null. */
    public Name sure() {
      return lineage.stream().filter(name -> name.sure).findFirst().orElse(null);
    }
  }

  public static final class Colour {
    public String name;
    public double share;

    /** Whether it may be only the colour of the light. */
    public boolean isLamplit() {
      return name.startsWith("lamplit_");
    }
  }

  public static final class Code {
    public String format;
    public String text;
  }

  public static final class Codes {
    public List<Code> found = new ArrayList<>();
    public double cover;
    public double coarseCover;
  }

  public static final class Print {
    public double flat;
  }

  public Scene scene;

  // Each of these is null if its reader found nothing, or did not run.
  public String quality;
  public Things things;
  public Colour colour;
  public Print print;
  public Codes codes;

  public List<Code> foundCodes() {
    return codes == null ? new ArrayList<>() : codes.found;
  }
}
