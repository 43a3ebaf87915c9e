/** Where nodes keep values between messages. */
package dev.sluice.engine.context;
