/** How far flows have come. It is stored with a run's commit, so it never runs ahead of data. */
package dev.sluice.api.progress;
