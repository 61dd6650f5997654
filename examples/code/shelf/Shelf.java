package shelf;

import java.util.ArrayList;
import java.util.List;

/** A shelf of pots that wait for the kiln. */
public class Shelf {
    /** Glazed pots that stand closer than this may fuse. */
    public static final int GAP_MM = 10;

    public enum Stage { GREENWARE, BISQUE, GLAZED }

    public record Pot(String maker, int widthMm, Stage stage) {
        int spaceMm() {
            return stage == Stage.GLAZED ? widthMm + GAP_MM : widthMm;
        }
    }

    private final List<Pot> pots = new ArrayList<>();
    private final int lengthMm;

    public Shelf(int lengthMm) {
        this.lengthMm = lengthMm;
    }

    /**
     * Adds a pot if there is room.
     *
     * @return whether it fitted
     */
    public boolean add(Pot pot) {
        return pot.spaceMm() <= freeMm() && pots.add(pot);
    }

    /** Adds pots in order, and returns those that didn't fit. */
    public List<Pot> add(List<Pot> batch) {
        return batch.stream().filter(pot -> !add(pot)).toList();
    }

    private int freeMm() {
        return lengthMm - pots.stream().mapToInt(Pot::spaceMm).sum();
    }
}
