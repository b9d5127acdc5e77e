package io.jobfit.tez.run;

import java.io.Serializable;

/**
 * The most that any task's JVM had at the task's end, garbage included; 0 if that was not measured.
 *
 * @param heapBesideBufferBytes its committed heap without its sort buffer, or what an earlier task
 *     left
 * @param outsideHeapBytes its resident memory beyond its committed heap
 */
public record TaskMemory(long heapBesideBufferBytes, long outsideHeapBytes)
    implements Serializable {}
