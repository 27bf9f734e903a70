<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE glassfish-web-app PUBLIC "-//GlassFish.org//DTD GlassFish Application Server 3.1 Servlet 3.0//EN"
    "http://glassfish.org/dtds/glassfish-web-app_3_0-1.dtd">
<!-- An embedded server has the tests on its own class path. An application must still use its own copies. -->
<glassfish-web-app>
  <class-loader delegate="false"/>
</glassfish-web-app>
