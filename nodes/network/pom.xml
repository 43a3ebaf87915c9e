<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.sluice</groupId>
    <artifactId>sluice</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>sluice-nodes-network</artifactId>
  <description>Nodes that speak HTTP.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-expressions</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-client</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-testing-flows</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-nodes-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-nodes-sql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
