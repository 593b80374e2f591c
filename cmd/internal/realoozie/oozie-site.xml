<?xml version="1.0"?>
<configuration>
  <!-- The cluster. -->
  <property><name>oozie.services.ext</name><value>Submit$OwnUser</value></property>
  <property><name>oozie.service.HadoopAccessorService.hadoop.configurations</name><value>*=@HADOOP_CONF@</value></property>
  <property><name>oozie.service.HadoopAccessorService.supported.filesystems</name><value>hdfs,file</value></property>
  <property><name>oozie.service.WorkflowAppService.system.libpath</name><value>@SHARELIB@</value></property>
  <property><name>oozie.action.mapreduce.uber.jar.enable</name><value>true</value></property>

  <!-- A database in memory. -->
  <property><name>oozie.service.JPAService.create.db.schema</name><value>true</value></property>
  <property><name>oozie.service.JPAService.jdbc.url</name><value>jdbc:derby:memory:oozie;create=true</value></property>

  <!-- No web server takes callbacks, so Oozie polls. -->
  <property><name>oozie.base.url</name><value>http://@NO_SERVER@/oozie</value></property>
  <property><name>oozie.http.hostname</name><value>localhost</value></property>
  <property><name>oozie.service.ActionCheckerService.action.check.interval</name><value>1</value></property>
  <property><name>oozie.service.ActionCheckerService.action.check.delay</name><value>1</value></property>

  <!-- Quick answers. -->
  <property><name>oozie.action.retry.interval</name><value>1</value></property>
  <property><name>oozie.launcher.default.max.attempts</name><value>1</value></property>
  <property><name>oozie.launcher.default.memory.mb</name><value>512</value></property>
</configuration>
