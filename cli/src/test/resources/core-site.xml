<?xml version="1.0"?>
<!-- No connector is on the tests' class path. If one ever is, it must not look for AWS. -->
<configuration>
  <property><name>fs.s3a.endpoint</name><value>http://127.0.0.1:0</value></property>
  <property><name>fs.s3a.endpoint.region</name><value>us-east-1</value></property>
  <property><name>fs.s3a.path.style.access</name><value>true</value></property>
  <property><name>fs.s3a.aws.credentials.provider</name><value>org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider</value></property>
</configuration>
