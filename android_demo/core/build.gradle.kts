plugins {
    `java-library`
    `java-test-fixtures`
}

tasks.withType<JavaCompile> {
    options.release = 8
    options.encoding = "UTF-8"
}

// The release's rules are Java resources, beside the class that reads them.
tasks.processResources {
    from(rootProject.file("../edge_runtime/seesay/rules")) {
        include("*.json")
        into("org/seesay/core/rules")
    }
}

dependencies {
    api("com.google.code.gson:gson:2.13.2")
    implementation("com.google.zxing:core:3.5.4")
    testImplementation("junit:junit:4.13.2")

    val desktop = providers.gradleProperty("desktop").getOrElse("linux-x86_64")
    testFixturesImplementation("org.bytedeco:tensorflow-lite:2.21.0-1.5.14")
    testFixturesRuntimeOnly("org.bytedeco:tensorflow-lite:2.21.0-1.5.14:$desktop")
}

tasks.test {
    dependsOn(":vectors")
    systemProperty("seesay.build", rootProject.file("build").path)
    systemProperty("seesay.conformance", rootProject.file("../conformance/cases").path)
}
