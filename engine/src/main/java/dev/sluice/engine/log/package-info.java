/** What running flows have to say, and who hears it. */
package dev.sluice.engine.log;
