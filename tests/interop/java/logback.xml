<configuration>
  <appender name="FILE" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>tf.log</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy">
      <fileNamePattern>tf.%d.%i.log</fileNamePattern>
      <maxFileSize>100KB</maxFileSize>
    </rollingPolicy>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%level|%logger|%X{file}|%X{line}|%msg%n</pattern>
    </encoder>
  </appender>
  <appender name="ERRORS" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level: console: %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="org.tensorflow.native" level="WARN"/>
  <logger name="org.tensorflow.native.loader" level="INFO">
    <appender-ref ref="ERRORS"/>
  </logger>
  <root>
    <appender-ref ref="FILE"/>
  </root>
</configuration>
