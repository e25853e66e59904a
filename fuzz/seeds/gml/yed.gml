Creator "x" # comment
graph [ directed 1 node [ id 1 label "A &ouml;" graphics [ x 1.5 y 2 fill "#FFCC00" ] ] node [ id 2 name "B" x 0 y 0 ] node [ id 3 isGroup 1 ]
edge [ source 1 target 2 value 2.5 graphics [ Line [ point [ x 1 y 1 ] ] ] ] ]
