/** Serial execution and turns on shared threads. Whoever waits here holds no thread. */
package dev.sluice.engine.threads;
