package io.jobfit.core.settings;

/** Maps or reducers, with the settings that size their memory. */
public enum Side {
  MAP(Setting.MAP_MEMORY_MB, Setting.MAP_HEAP_MB, "map"),
  REDUCE(Setting.REDUCE_MEMORY_MB, Setting.REDUCE_HEAP_MB, "reducer");

  private final Setting container;
  private final Setting heap;
  private final String noun;

  Side(Setting container, Setting heap, String noun) {
    this.container = container;
    this.heap = heap;
    this.noun = noun;
  }

  public Setting container() {
    return container;
  }

  public Setting heap() {
    return heap;
  }

  /** What one task of this side is called in a sentence. */
  public String noun() {
    return noun;
  }
}
